# Pide una jugada y la muestra.

def getChoice():
    # Devuelve una jugada correcta.
    jugada = input("> rock / paper / scissors: ")
    while jugada != "rock" and jugada != "paper" and jugada != "scissors":
        jugada = input("Error, otra vez: ")
    return jugada


def main():
    print("Elegiste " + getChoice())


main()
