total = 0
while True:
    for number, label in enumerate(["Add stock", "Sell stock", "Quit"], start=1):
        print(f"{number}. {label}")
    choice = input("> ")
    if choice == "1":
        total += 12 * int(input("How many boxes? "))
        print("In stock:", total)
    elif choice == "2":
        total -= int(input("How many items? "))
        print("Left:", total)
    elif choice == "3":
        break
    else:
        print("No such choice.")
