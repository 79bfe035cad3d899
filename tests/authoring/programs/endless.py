import os

total = 0
while True:
    total += int(input("Next number: "))
    print("Running total:", total * 1)
