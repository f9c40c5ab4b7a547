package main

import (
	"fmt"
	"strings"
)

func main() {
	s := "[[][]]"
	for strings.Contains(s, "[]") {
		s = strings.ReplaceAll(s, "[]", "")
	}
	fmt.Println(s == "")
}
