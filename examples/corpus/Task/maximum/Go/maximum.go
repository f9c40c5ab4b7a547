package main

import (
	"fmt"
	"slices"
)

func main() {
	heights := []int{172, 190, 165}
	fmt.Println(slices.Max(heights))
}
