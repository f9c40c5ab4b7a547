package main

import (
	"fmt"
	"math/bits"
)

func main() {
	var a, b uint = 0b1011, 0b0010
	fmt.Println(bits.OnesCount(a ^ b))
}
