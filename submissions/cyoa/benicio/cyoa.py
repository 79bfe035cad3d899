"""Una aventura en la selva."""

from random import choice

__author__: str = "100000002"

MONO: str = "\U0001F412"
player: str
points: int


def main() -> None:
    """Recorre la selva."""
    global points
    greet()
    points = 10
    camino: str = elegir()
    while camino != "casa":
        if camino == "rio":
            pescar()
        if camino == "templo":
            points = excavar(points)
        print(f"Llevas {points} monedas.")
        camino = elegir()
    print(f"Hasta pronto, {player}. Vuelves con {points} monedas.")


def greet() -> None:
    """Saluda."""
    global player
    print(f"La selva te espera {MONO}")
    respuesta: str = input("¿Cómo te llamas? ")
    player = respuesta.title()


def elegir() -> str:
    """Pregunta el camino."""
    return input("¿Vas al rio, al templo o a casa? ").lower()


def pescar() -> None:
    """Pesca en el rio."""
    global points
    cebo: str = input(f"{player}, ¿usas pan o gusano? ")
    if cebo == choice(["pan", "gusano"]):
        points += 5
    else:
        points += 1


def excavar(monedas: int) -> int:
    """Busca el tesoro."""
    if input(f"¿Cavas con pala o con las manos, {player}? ") == "pala":
        monedas *= 2
    else:
        monedas += 1
    return monedas


if __name__ == "__main__":
    main()
