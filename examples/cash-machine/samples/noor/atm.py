# Lettered menu, a greeting and a pause after every action.
funds = 500


def read_money(question):
    while True:
        try:
            money = int(input(question))
        except ValueError:
            money = 0
        if money >= 1:
            return money
        print("Whole dollars only!")


customer = input("Hello! What's your name? ")
while True:
    print(f"--- Welcome to Harbour Bank, {customer} ---")
    print("[T] Take out cash")
    print("[P] Pay in")
    print("[S] Show my funds")
    print("[X] Exit")
    key = input(">> ").strip().lower()
    if key == "x":
        break
    if key == "p":
        funds += read_money("How much are you paying in? ")
    elif key == "t":
        cost = read_money("How much would you like? ") + 2
        if cost <= funds:
            funds -= cost
        else:
            print("Declined.")
    elif key != "s":
        print("Eh?")
        continue
    print(f"Available: {funds:,.2f} USD")
    input("(press Enter)")
