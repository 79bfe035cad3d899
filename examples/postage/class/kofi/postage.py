weight = int(input("Weight: "))
if weight > 500:
    print("That is too heavy.")
elif weight > 100:
    print("Cents:", 150 + weight * 2)
else:
    print("Cents:", 150)
