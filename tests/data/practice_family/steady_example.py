"""A family for the tests of practice, whose words and numbers do not change with the bank's."""

from exactcov.author import Sheet, family, matrix, pin


@pin("example", a=2)
@family("A steady example", topic="likelihood", level="hard", version=1, a=range(3, 9))
def steady_example(q: Sheet, a: int) -> None:
    q.given("A sample of $n = {n}$ has the scatter $S = {S}$.", n=8, S=8 * matrix([[a, 1], [1, 2]]))

    q.ask("Sigma_F", "Fit $Sigma_F$ freely.", means="is_mle(Sigma_F, S, n, full)", name="full")
    q.hints("Average the scatter.")
    q.step("Sigma_F = S/n = {Sigma_F}", why="Divide by the size.")

    q.ask("Sigma_R", "Fit a diagonal.", means="is_mle(Sigma_R, S, n, diagonal)", name="diagonal")
    q.hints("Fit each variance alone.")
    q.step("Sigma_R = diag(S[1,1], S[2,2])/n = {Sigma_R}", why="Keep the diagonal.")

    q.ask("LR", "Find $LR$.", means="LR = lik(Sigma_F, S, n)/lik(Sigma_R, S, n)", name="ratio")
    q.hints("See what cancels.", "The determinants remain.")
    q.step("LR = (det(Sigma_R)/det(Sigma_F))^(n/2) = {LR}", why="The traces cancel.")
    q.slip("inverted", "1/LR", "That is upside down.")
