"""A cash machine with one account."""

OPENING_BALANCE = 500
FEE = 2


def after_withdrawal(balance, amount):
    """The balance once the amount and the fee have left it."""
    return balance - amount - FEE


def ask_amount():
    """Ask until the answer is a whole number above 0."""
    while True:
        answer = input("Amount: ")
        if answer.isdecimal() and int(answer) > 0:
            return int(answer)
        print("Please type a whole number above zero.")


def main():
    balance = OPENING_BALANCE
    while True:
        print("1. Balance\n2. Deposit\n3. Withdraw\n4. Quit")
        choice = input("Your choice: ")
        if choice == "4":
            print("Goodbye.")
            return
        if choice == "2":
            balance += ask_amount()
        elif choice == "3":
            left = after_withdrawal(balance, ask_amount())
            if left < 0:
                print("You do not have that much.")
            else:
                balance = left
        elif choice != "1":
            print("That is not on the menu.")
            continue
        print(f"You have ${balance}.")


if __name__ == "__main__":
    main()
