package main

import "fmt"

func main() {
	r, ok := []rune("rotator"), true
	for i := range r {
		ok = ok && r[i] == r[len(r)-1-i]
	}
	fmt.Println(ok)
}
