RATE = 18


def tip(bill, percent):
    return bill * percent / 100


def main():
    while True:
        try:
            bill = float(input("What was the bill? "))
            if bill > 0:
                break
            print("It must be above 0.")
        except ValueError:
            print("That is not a number.")
    people = int(input("How many people? "))
    print(f"With {RATE}% on {bill:.2f}:")
    print(f"Each pays ${(bill + tip(bill, RATE)) / people:.2f}")


if __name__ == "__main__":
    main()
