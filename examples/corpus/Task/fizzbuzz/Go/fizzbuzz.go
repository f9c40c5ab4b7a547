package main

import "fmt"

func main() {
	words := map[int]string{0: "FizzBuzz", 3: "Fizz", 5: "Buzz", 6: "Fizz", 9: "Fizz", 10: "Buzz", 12: "Fizz"}
	for i := 1; i <= 100; i++ {
		if w, ok := words[i%15]; ok {
			fmt.Println(w)
		} else {
			fmt.Println(i)
		}
	}
}
