import random

word = random.choice(["kettle", "spoon", "Plate", "teapot"])
shown = ["_"] * len(word)
lives = 7
while True:
    print(" ".join(shown))
    letter = input("Letter? ")
    for i in range(len(word)):
        if word[i] == letter:
            shown[i] = letter
    if letter not in word:
        lives -= 1
    if "_" not in shown:
        print("You won!")
        break
    if lives == 0:
        print("You lost!")
        break
