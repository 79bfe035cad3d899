# Varias rondas contra la computadora.

import random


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


def printScores(name, user_won, comp_won):
    print("=" * 24)
    print(name, "CPU", sep="\t")
    print(user_won, comp_won, sep="\t")
    print("=" * 24)


def main():
    nombre = input("Como te llamas? ")
    while True:
        meta = int(input("Victorias necesarias: "))
        print("Hola", nombre + ", jugamos a", meta)
        puntos = {0: 0, 1: 0, 2: 0}
        while meta not in (puntos[1], puntos[2]):
            jugada = getChoice()
            rival = ["rock", "paper", "scissors"][random.randint(0, 3)]
            print(nombre + ":", jugada)
            print("CPU:", rival)
            valor = calculateWinner(jugada, rival)
            puntos[valor] += 1
            print(["Empate", "Ganaste", "Perdiste"][valor])
            printScores(nombre, puntos[1], puntos[2])
        print(nombre if puntos[1] == meta else "CPU", "gana el partido")
        print("Rondas:", sum(puntos.values()))
        if input("Otra vez? (y/n) ") != "y":
            break


main()
