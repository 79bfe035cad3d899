from shapes import rectangle

width = int(input("Width: "))
height = int(input("Height: "))
print("The area is", rectangle(width, height))
