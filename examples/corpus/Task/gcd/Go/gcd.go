package main

import "fmt"

func main() {
	a, b := 1071, 462
	for b != 0 {
		a, b = b, a%b
	}
	fmt.Println(a)
}
