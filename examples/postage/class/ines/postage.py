print("Welcome to the post office!")
weight = int(input("How heavy is it? "))
if weight <= 500:
    cost = 150 + max(0, weight - 100) * 2
    print(f"That will be {cost} cents.")
else:
    print("Sorry, that is too heavy.")
