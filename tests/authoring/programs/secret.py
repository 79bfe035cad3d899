import random

secret = random.randint(1, 20)
tries = 0
while True:
    text = input("Pick a number from 1 to 20: ")
    if not text.isdigit() or not 1 <= int(text) <= 20:
        print("That will not do.")
        continue
    tries += 1
    if int(text) == secret:
        break
    print("Higher." if int(text) < secret else "Lower.")
print(f"Yes, {secret}! Tries: {tries}")
