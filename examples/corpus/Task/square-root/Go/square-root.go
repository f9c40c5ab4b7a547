package main

import (
	"fmt"
	"math"
)

func main() {
	z := 1.0
	for math.Abs(z*z-10) > 1e-9 {
		z -= (z*z - 10) / (2 * z)
	}
	fmt.Println(z)
}
