import random

while True:
    print("1. Rock\n2. Paper\n3. Scissors")
    mine = int(input("Pick a number: "))
    theirs = random.randint(1, 3)
    names = {1: "Rock", 2: "Paper", 3: "Scissors"}
    if mine == theirs:
        print("Draw")
    elif mine - theirs in (1, -2):
        print(names[mine], "beats", names[theirs], "so you win")
    else:
        print(names[theirs], "beats", names[mine], "so you lose")
    if input("Again? (y/n) ") == "n":
        break
