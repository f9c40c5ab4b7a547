package main

import (
	"fmt"
	"strconv"
)

func main() {
	for _, n := range []int64{5, 50, 9000} {
		fmt.Println(strconv.FormatInt(n, 2))
	}
}
