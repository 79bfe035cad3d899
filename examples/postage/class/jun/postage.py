weight = int(input("Grams? "))
if weight >= 500:
    print("Too heavy")
elif weight > 100:
    print("Pay", 150 + (weight - 100) * 2)
else:
    print("Pay", 150)
