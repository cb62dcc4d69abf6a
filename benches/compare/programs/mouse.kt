// One case of FatMouse, as a contestant would write it.

fun main() {
    val (n, k) = readln().split(" ").map { it.toInt() }
    val cheese = List(n) { readln().split(" ").map { it.toInt() } }
    val best = Array(n) { IntArray(n) { -1 } }

    fun eat(row: Int, column: Int): Int {
        if (best[row][column] >= 0) return best[row][column]
        var most = 0
        for (step in -k..k) {
            for ((r, c) in listOf(row + step to column, row to column + step)) {
                if (r in 0 until n && c in 0 until n && cheese[r][c] > cheese[row][column]) most = maxOf(most, eat(r, c))
            }
        }
        best[row][column] = cheese[row][column] + most
        return best[row][column]
    }
    println(eat(0, 0))
}
