package main

import "fmt"

func main() {
	seen := make(map[string]bool)
	for _, s := range []string{"a", "b", "a"} {
		if !seen[s] {
			seen[s] = true
			fmt.Println(s)
		}
	}
}
