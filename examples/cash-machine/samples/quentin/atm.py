# Commands are words, and a bad amount leads back to the commands.
balance = 500
command = ""
while command != "quit":
    command = input("Type deposit, withdraw, balance or quit: ")
    if command in ("deposit", "withdraw"):
        text = input("Dollars? ")
        if not text.isdigit() or int(text) == 0:
            print("Cancelled: that is no amount.")
            continue
        if command == "deposit":
            balance += int(text)
        elif int(text) + 2 > balance:
            print("Insufficient funds.")
        else:
            balance -= int(text) + 2
    if command in ("deposit", "withdraw", "balance"):
        print("Account:", balance)
