from random import shuffle

palabras = ["perro", "naranja", "camino", "sol"]
shuffle(palabras)
secreta = palabras.pop()
usadas = []
vidas = 10
letra = input("Primera letra: ")
while True:
    while letra in usadas:
        letra = input("Repetida. Otra: ")
    usadas.append(letra)
    if letra not in secreta:
        vidas = vidas - 1
    vista = "".join(c if c in usadas else "-" for c in secreta)
    if vista == secreta:
        print("Enhorabuena, lo lograste")
        break
    if vidas == 0:
        print("Se acabaron las vidas")
        break
    print(vista)
    letra = input("Siguiente: ")
