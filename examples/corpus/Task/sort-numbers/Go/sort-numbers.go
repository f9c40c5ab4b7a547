package main

import (
	"fmt"
	"sort"
)

func main() {
	ages := []int{41, 7, 23}
	sort.Ints(ages)
	fmt.Printf("%v\n", ages)
}
