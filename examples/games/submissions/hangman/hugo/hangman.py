import random

word = random.choice(["kettle", "spoon", "plate", "teapot"])
shown = ["_"] * len(word)
lives = 7
found = 0
while True:
    print(" ".join(shown))
    letter = input("Letter? ")
    for i in range(len(word)):
        if word[i] == letter:
            shown[i] = letter
            found += 1
    if letter not in word:
        lives -= 1
    if found >= len(word):
        print("You won!")
        break
    if lives == 0:
        print("You lost!")
        break
