"""Works out the postage for a letter."""

grams = int(input("Weight in grams: "))
if grams > 500:
    print("Too heavy for a letter.")
elif grams > 100:
    print("Postage:", 150 + 2 * (grams - 100), "cents")
else:
    print("Postage:", 150, "cents")
