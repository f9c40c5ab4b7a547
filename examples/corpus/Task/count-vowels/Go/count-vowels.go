package main

import "fmt"

func main() {
	n := 0
	for _, r := range "concurrency" {
		switch r {
		case 'a', 'e', 'i', 'o', 'u':
			n++
		}
	}
	fmt.Println(n)
}
