import random

cards = [11, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
me = [random.choice(cards), random.choice(cards)]
computer = [random.choice(cards), random.choice(cards)]
print("The computer has a", computer[0])
while True:
    print("You have", me, "which makes", sum(me))
    answer = input("Another card? yes or no: ")
    if answer == "yes":
        me.append(random.choice(cards))
    elif answer == "no":
        break
while sum(computer) < 17:
    computer.append(random.choice(cards))
print("The computer ends with", computer)
if sum(me) > 21:
    print("You went over, you lose")
elif sum(computer) > 21 or sum(me) > sum(computer):
    print("You win")
elif sum(me) == sum(computer):
    print("Draw")
else:
    print("You lose")
