package main

import "fmt"

func main() {
	marked := make([]bool, 60)
	for p := 2; p < len(marked); p++ {
		if !marked[p] {
			fmt.Println(p)
			for m := p * p; m < len(marked); m += p {
				marked[m] = true
			}
		}
	}
}
