package main

import "fmt"

func main() {
	for a, b := 0, 1; a < 1000; a, b = b, a+b {
		fmt.Println(a)
	}
}
