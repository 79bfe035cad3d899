# Ines and Tomas
import random

# the computer's number
secret = random.randint(1, 100)
print "Guess a number between 1 and 100"
guess = input("Guess: ")
# compare until they match
while guess != secret:
    if guess < secret:
        print "Your guess is low"
    else:
        print "Your guess is high"
    guess = input("Guess: ")
print "YOU GOT IT"
