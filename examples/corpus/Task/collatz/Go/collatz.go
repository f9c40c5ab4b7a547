package main

import "fmt"

func main() {
	for n := 7; n != 1; {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
		fmt.Println(n)
	}
}
