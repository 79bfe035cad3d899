import random

n = random.randint(1, 100)
while True:
    try:
        g = int(input("Guess: "))
    except ValueError:
        print("Not a number")
        continue
    if g == n:
        print("You found it")
        break
    print("Hot" if abs(g - n) < 10 else "Cold")
