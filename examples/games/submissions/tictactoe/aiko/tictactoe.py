import random

names = [input("First name: "), input("Second name: ")]
while names[0] == names[1]:
    names[1] = input("Another name, please: ")
while input("1. Rules\n2. Play\n> ") != "2":
    print("Get three in a row to win.")
random.shuffle(names)
cells = {key: "." for key in "789456123"}
turn = 0
while True:
    key = input(names[turn % 2] + ", your square: ")
    while cells[key] != ".":
        key = input("Taken, try again: ")
    cells[key] = "#@"[turn % 2]
    grid = "".join(cells.values())
    print(grid[:3], grid[3:6], grid[6:], sep="\n")
    if cells[key] * 3 in (grid[:3], grid[3:6], grid[6:], grid[::3], grid[1::3], grid[2::3], grid[::4], grid[2:7:2]):
        print("The crown goes on the head of", names[turn % 2])
        break
    turn += 1
    if turn == 9:
        print("Honours are shared.")
        break
input("Press Enter to close.")
