package main

import (
	"fmt"
	"sort"
)

func main() {
	xs := []int{2, 4, 8, 16}
	i := sort.Search(len(xs), func(i int) bool { return xs[i] >= 8 })
	fmt.Println(i)
}
