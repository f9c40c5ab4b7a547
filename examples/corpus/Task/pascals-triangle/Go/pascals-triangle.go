package main

import "fmt"

func main() {
	row := []int{1}
	for len(row) < 8 {
		fmt.Println(row)
		row = append(row, 0)
		for i := len(row) - 1; i > 0; i-- {
			row[i] += row[i-1]
		}
	}
}
