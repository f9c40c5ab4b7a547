package main

import "fmt"

func main() {
	for r := 1; r < 10; r++ {
		for c := 1; c < 10; c++ {
			fmt.Printf("%3d", r*c)
		}
		fmt.Println()
	}
}
