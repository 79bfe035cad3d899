celsius = float(input("Degrees Celsius: "))
print(celsius, "Celsius is", celsius * 9 / 5 + 32, "Fahrenheit")
