package main

import (
	"fmt"
	"strings"
)

func main() {
	words := strings.Fields("one fish two fish")
	fmt.Printf("%d words\n", len(words))
}
