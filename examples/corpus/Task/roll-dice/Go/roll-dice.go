package main

import (
	"fmt"
	"math/rand"
)

func main() {
	const sides = 6
	fmt.Println("rolled", rand.Intn(sides)+1)
}
