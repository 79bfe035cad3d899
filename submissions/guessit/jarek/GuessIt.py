# Zgadywanka, by Jarek
import random

liczba = random.randint(1, 100)
# the game speaks Polish
while True:
    try:
        strzal = int(input("Podaj liczbe: "))
    except ValueError:  # letters and decimals
        print("To nie jest liczba calkowita.")
        continue
    if strzal == liczba:
        print("Brawo, trafione!")
        break
    print("Celuj wyzej." if strzal < liczba else "Celuj nizej.")
