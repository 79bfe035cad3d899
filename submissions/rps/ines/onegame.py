# Una partida entre dos personas.

def getChoice():
    # Devuelve una jugada correcta.
    jugada = input("> rock / paper / scissors: ")
    while jugada != "rock" and jugada != "paper" and jugada != "scissors":
        jugada = input("Error, otra vez: ")
    return jugada


def calculateWinner(player1, player2):
    # Devuelve 0 si hay empate, o el numero de quien gana.
    vence = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
    if vence[player1] == player2:
        return 1
    return 2 if vence[player2] == player1 else 0


def main():
    primera = getChoice()
    segunda = getChoice()
    valor = calculateWinner(primera, segunda)
    print(primera, "/", segunda, "->", valor)
    print(["Empate", "Player 1 gana", "Player 2 gana"][valor])


main()
