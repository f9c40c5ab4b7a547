package main

import "fmt"

func ack(m, n uint) uint {
	switch {
	case m == 0:
		return n + 1
	case n == 0:
		return ack(m-1, 1)
	}
	return ack(m-1, ack(m, n-1))
}

func main() { fmt.Println(ack(3, 2)) }
