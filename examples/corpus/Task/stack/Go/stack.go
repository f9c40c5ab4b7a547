package main

import "fmt"

func main() {
	var stack []string
	stack = append(stack, "first", "second")
	for len(stack) > 0 {
		fmt.Println(stack[len(stack)-1])
		stack = stack[:len(stack)-1]
	}
}
