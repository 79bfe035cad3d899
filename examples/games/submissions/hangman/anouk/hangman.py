import random

animals = ["OTTER", "BADGER", "RABBIT", "HERON", "GOOSE"]
name = input("Who are you? ")
playing = True
while playing:
    animal = animals[random.randrange(len(animals))]
    slots = ["*"] * len(animal)
    mistakes = 0
    while mistakes < 8 and "*" in slots:
        print(slots)
        letter = input(name + ", your letter: ").upper()
        for place in range(len(animal)):
            if animal[place] == letter:
                slots[place] = letter
        if letter not in animal:
            mistakes += 1
            print("Mistakes so far:", mistakes)
    if "*" in slots:
        print("The gallows have you now.")
    else:
        print("Free to go!")
    playing = input("One more? (yes/no) ") == "yes"
