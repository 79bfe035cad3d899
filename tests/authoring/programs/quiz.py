import random

QUESTIONS = [("Is the sea salty?", "y"), ("Do pigs fly?", "n"), ("Is ice cold?", "y")]
random.shuffle(QUESTIONS)
points = 0
for question, answer in QUESTIONS:
    if input(question + " (y/n) ") == answer:
        points += 10
        print("Right!")
    else:
        print("Wrong.")
print(f"You earned {points} points.")
