package main

import "fmt"

func main() {
	var sum int
	for _, r := range "20481" {
		sum += int(r - '0')
	}
	fmt.Println(sum)
}
