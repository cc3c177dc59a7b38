"""What students type, and the plain text that each spelling must be read as."""

# ruff: noqa: E501  (the tables keep the spellings of one thing on one line)

import json

import pytest

from exactcov.errors import Unreadable
from exactcov.notation import formula, read, to_text


def cases(table):
    """Each line is `plain <<< spelling ¦ spelling ...`, and ↵ is a line break."""
    lines = (line.split(" <<< ") for line in table.strip().splitlines())
    return [
        (typed.replace("↵", "\n"), plain) for plain, rest in lines for typed in rest.split(" ¦ ")
    ]


NUMBERS = r"""
256/81 <<< 256 ÷ 81 ¦ 256⁄81 ¦ 256∕81 ¦ ２５６／８１ ¦ \dfrac{256}{81} ¦ \tfrac {256} {81} ¦ 256:81
256/81 <<< \(\frac{256}{81}\) ¦ \[ 256/81 \] ¦ $$256 \div 81$$ ¦ {256 \over 81} ¦ `256/81` ¦ '256/81
256/81 <<< \displaystyle\frac{256}{81}. ¦ $\boxed{\frac{256}{81}}$. ¦ = 256/81 ¦ ²⁵⁶/₈₁ ¦ 256/81;
256/81 <<< Rational(256,81) ¦ Fraction(256, 81) ¦ sp.Rational(256, 81) ¦ S(256)/81 ¦ sympy.S(256)/81
256/81 <<< The answer is 256/81. ¦ Answer: 256/81 ¦ \text{Answer: }256/81 ¦ \nicefrac{256}{81}
256/81 <<< \begin{equation}256/81\end{equation} ¦ \mathbf{\frac{256}{81}} ¦ ↵256/81↵ ¦ [256/81]
1/2 <<< \frac12 ¦ \frac 1 2 ¦ \frac1{2} ¦ \frac{1}2 ¦ ½ ¦ \frac(1)(2) ¦ 1 / 2 ¦ ١/٢
2 + 1/2 <<< 2½ ¦ 2 ½
-(2 + 1/2) <<< -2½
6/9 <<< 0.\overline{6} ¦ 0.\bar{6}
15/90 <<< 0.1\overline{6}
86.7 <<< 86,7 ¦ 86{,}7 ¦ (86,7) ¦ \boxed{86,7} ¦ ≈86.7 ¦ ~86.7 ¦ \approx 86.7 ¦ 86.7. ¦ about 86.7
86.7 <<< +86.7 ¦ 86.7 (3 s.f.) ¦ 86.7 to 1 dp ¦ approx. 86.7 ¦ \text{86.7} ¦ 𝟖𝟔.𝟕 ¦ ８６，７
0.125 <<< 0,125 ¦ .125 ¦ 0{,}125
4 <<< 4. ¦ ((4)) ¦ {4} ¦ \left(4\right) ¦ \Bigl[4\Bigr] ¦ \left\{4\right\} ¦ 4,
1234567 <<< 1,234,567 ¦ 1{,}234{,}567 ¦ 1\,234\,567 ¦ 1 234 567
1234.5 <<< 1,234.5 ¦ 1.234,5 ¦ 1234,5 ¦ 1\,234.5
1234.567 <<< 1234,567
8.67e1 <<< 8.67E+1 ¦ 8.67e1 ¦ 8,67E1
4e-3 <<< 4.e-3 ¦ 4E−3
8.67*10^1 <<< 8.67×10^1 ¦ 8.67 x 10^1 ¦ 8.67x10¹ ¦ 8.67 X 10^{1} ¦ 8.67\times10^{1} ¦ 8,67·10¹
-2.46 <<< −2.46 ¦ –2.46 ¦ — 2.46 ¦ －2.46 ¦ ‑2,46
percent(31.6) <<< 31.6% ¦ 31.6 % ¦ 31.6\% ¦ 31,6\,\% ¦ 31.6 percent ¦ 31.6％
degrees(30) <<< 30° ¦ 30^\circ ¦ 30^{\circ} ¦ 30 deg ¦ 30 degrees ¦ 30º
cos(degrees(30)) <<< cos 30° ¦ \cos(30^\circ) ¦ cos30°
pi/4 <<< π/4 ¦ 𝜋/4 ¦ PI/4 ¦ Pi/4 ¦ PI()/4 ¦ np.pi/4 ¦ \frac\pi4 ¦ pi/4 radians ¦ Math.PI/4
(4/3)^4 <<< (4/3)**4 ¦ (4/3)⁴ ¦ pow(4/3, 4) ¦ POWER(4/3;4) ¦ math.pow(4/3,4) ¦ [4/3]^4 ¦ {4/3}^{4}
(4/3)^4 <<< \big(\tfrac43\big)^4 ¦ \left(\frac{4}{3}\right)^{\!4} ¦ 〖(4/3)〗^4 ¦ (4/3)ˆ4
1.5625^10 <<< (1,5625)^10 ¦ 1{,}5625^{10} ¦ $1.5625^10$
2^(-1) <<< 2^-1 ¦ 2⁻¹ ¦ 2^{-1} ¦ 2**-1 ¦ 2^(−1)
24^(1/3) <<< 24¹ᐟ³ ¦ 24^⅓ ¦ 24^\frac13 ¦ 24^{1/3}
-2^2 <<< -2² ¦ -(2^2)
2^(3^2) <<< 2^3^2
2^(-1)*3 <<< 2^-1*3
2 - 3 <<< 2+-3 ¦ 2 + -3 ¦ 2 + (-3) ¦ 2 -3 ¦ 2-3
2*(-3) <<< 2*-3 ¦ 2(-3) ¦ 2 \cdot -3
2*3 <<< 2·3 ¦ 2⋅3 ¦ 2∗3 ¦ 2x3 ¦ 2 times 3 ¦ (2)(3) ¦ (2)3 ¦ 2[3] ¦ 2\,\times\,3 ¦ 2~\cdot~3
(1/2)*3 <<< \frac{1}{2}3 ¦ (1/2)3 ¦ 1/2*3 ¦ (1/2)[3]
2*(5/4) <<< 2\frac{5}{4}
sqrt(2) <<< \sqrt2 ¦ \sqrt 2 ¦ √(2) ¦ sqrt2 ¦ sqrt 2 ¦ Sqrt[2] ¦ SQRT(2) ¦ sqrt{2} ¦ =SQRT(2) ¦ √{2}
sqrt(2.5) <<< sqrt2.5 ¦ sqrt(2,5) ¦ \sqrt{2,5} ¦ √2,5
sqrt(3)/2 <<< √3/2 ¦ sqrt3/2 ¦ \frac{\sqrt3}2 ¦ \sqrt3/2
1/sqrt(2) <<< 1/√2 ¦ \frac1{\sqrt2} ¦ 1/sqrt2 ¦ 1⁄√2
2*pi*sqrt(3) <<< 2pisqrt(3) ¦ 2pisqrt3 ¦ 2\pi\sqrt3 ¦ 2 π √3 ¦ 2\,\pi\,\sqrt{3} ¦ 2 x pi*sqrt(3)
2*sqrt(3)*pi <<< 2√3π ¦ 2sqrt(3)pi ¦ 2x√3 pi
root(24, 3) <<< cbrt(24) ¦ np.cbrt(24) ¦ ³√24 ¦ nthroot(24,3) ¦ \sqrt[3]24 ¦ root(24, 3) ¦ ∛(24)
log(2) <<< ln 2 ¦ ln2 ¦ log2 ¦ LN(2) ¦ Log[2] ¦ \ln{2} ¦ \log_e 2 ¦ \log_{e}(2) ¦ \mathrm{ln}\,2
log(2) <<< \operatorname{ln}(2) ¦ \log{\left(2 \right)} ¦ numpy.log(2) ¦ ln (2) ¦ logₑ2 ¦ 𝐥𝐧 2
log(1.25) <<< ln(1,25) ¦ ln 1,25 ¦ ln1.25 ¦ log(1,25)
10*log(2) <<< 10log2 ¦ 10 ln 2 ¦ 10\ln2
log(10) <<< log10 ¦ log 10
log(8, 2) <<< log2(8) ¦ log_2 8 ¦ \log_2(8) ¦ log₂8 ¦ math.log(8,2) ¦ log(8, base=2) ¦ np.log2(8)
log(5, 10) <<< log10(5) ¦ \log_{10} 5 ¦ lg 5 ¦ log₁₀(5) ¦ \lg5 ¦ LOG10(5)
log(2)^2 <<< \ln^2 2 ¦ \ln^{2}(2) ¦ ln²2 ¦ ln(2)^2 ¦ (ln 2)²
log(2^3) <<< ln 2^3 ¦ ln 2³
log(8)/log(4) <<< log 8/log 4 ¦ ln8/ln4 ¦ \frac{\ln 8}{\ln 4}
log(2)/2 <<< ln 2 / 2 ¦ ln(2)/2
log(2)*log(3) <<< ln 2 ln 3 ¦ \ln2\ln3 ¦ ln2ln3
-8*log(2*pi) - 8 <<< -8 log 2π - 8 ¦ -8\log 2\pi-8 ¦ -8ln2pi - 8
log(2*pi^2) <<< ln 2π² ¦ \ln 2\pi^2
2*(10*log(5) - 10*log(4)) <<< 2[10 ln 5 - 10 ln 4] ¦ 2\{10\ln5-10\ln4\} ¦ 2[10 ln 5-10 ln 4]
e^2 <<< \mathrm{e}^{2} ¦ 𝑒² ¦ ℯ^2 ¦ np.e**2 ¦ sp.E**2 ¦ E^2 ¦ \text{e}^2 ¦ {\rm e}^2
exp(-1/2) <<< \exp\left(-\frac12\right) ¦ EXP(-1/2) ¦ \exp\{-1/2\} ¦ Exp[-1/2]
abs(-2) <<< |-2| ¦ \left|-2\right| ¦ \lvert -2\rvert ¦ Abs(-2)
abs(1 - abs(2)) <<< |1 - |2||
det([[2, 1], [1, 2]]) <<< \begin{vmatrix}2&1\\1&2\end{vmatrix} ¦ det[2 1; 1 2] ¦ Det[{{2, 1}, {1, 2}}]
det([[2, 1], [1, 2]]) <<< np.linalg.det([[2,1],[1,2]]) ¦ Matrix([[2,1],[1,2]]).det() ¦ det[[2,1],[1,2]]
LR ≈ 3.16 <<< LR ~ 3.16 ¦ LR ~= 3.16 ¦ LR ≃ 3.16 ¦ LR \simeq 3.16 ¦ LR is about 3.16 ¦ LR = ~3.16
LR = 3.16 <<< LR: 3.16 ¦ LR == 3.16 ¦ LR <- 3.16 ¦ \text{LR} = 3.16 ¦ So, LR = 3.16 ¦ \boxed{LR = 3.16}
LR = 3.16 <<< Answer: LR = 3.16 ¦ LR &= 3.16
256/81 ≈ 3.16 <<< 256/81 (≈ 3.16) ¦ \frac{256}{81} ~ 3.16 ¦ 256/81↵≈ 3.16 ¦ 256/81 \\ &\approx 3.16
likelihood_ratio = 3.16 <<< likelihood ratio = 3.16 ¦ likelihood ratio: 3.16 ¦ \text{likelihood ratio} = 3.16
log_likelihood = -20 <<< log-likelihood = -20 ¦ log likelihood is -20
1 <= 2 != 3 >= 1 <<< 1 ≤ 2 ≠ 3 ≥ 1 ¦ 1 \le 2 \neq 3 \geq 1
(20/2)*log(2) <<< 20/2 log(2) ¦ 20/2 ln 2
(1/2)*(3 + sqrt(5)) <<< 1/2 (3 + √5) ¦ \tfrac12(3+\sqrt5)
L*F/(L*R) = 3 <<< L(F)/L(R) = 3
3.16 <<< 3.16 (approx) ¦ roughly 3.16 ¦ 3.16 nats ¦ \large 3.16 ¦ \num{3.16} ¦ {}3.16
root(24, 3) <<< √(3&24) ¦ CubeRoot[24] ¦ real_root(24, 3)
2^(-1) <<< 2⁽⁻¹⁾
3 <<< 3 parameters ¦ 3 extra params. ¦ 3 more covariance parameters ¦ 3 points ¦ 3 square units
8 <<< 8 times ¦ 8-fold ¦ 8 times as large ¦ by a factor of 8 ¦ So by 8 ¦ (c) 8 ¦ Out[3]: 8 ¦ “8”
3.16 <<< np.float64(3.16) ¦ Decimal('3.16') ¦ mpf("3.16") ¦ array(3.16) ¦ ## [1] 3.16
1/3 <<< Fraction("1/3") ¦ sp.Rational('1/3') ¦ sym(1)/3
sqrt(3) <<< root 3 ¦ root3 ¦ root(3) ¦ square root of 3 ¦ \sqrt[]{3}
2*root(24, 3) <<< 2 cube root 24 ¦ 2 Cube root of 24
log(8, 2) <<< log(8,2) ¦ Log[2, 8] ¦ Log[2,8] ¦ Log2[8] ¦ =LOG(8,2)
log(81, 3) <<< log(81,3)
log(80.3) <<< log(80,3)
log(1.25, 10) <<< log(1.25,10)
atan(2) <<< \tan^{-1}(2) ¦ tan⁻¹ 2 ¦ tan^-1(2)
cos(degrees(30)) <<< cosd(30) ¦ cos(30^o)
1234567 <<< 1_234_567 ¦ 1'234'567
1.5e-7 <<< 1.5*^-7 ¦ 1.5ᴇ-7
(25/16)^10 <<< \left( \frac { 2 5 } { 1 6 } \right) ^ { 1 0 }
lambda_max = lambda_plus = 4 <<< \lambda_{\max} = λ_+ = 4
86.7 <<< around 86.7 ¦ 86.7 (to 3 significant figures)
3/9 <<< 0.\dot{3} ¦ 0.\bar3
2*pi^2 <<< 2.*pi.^2
9*10/2 <<< 9·10/2
9*10 = 90 <<< 9·10 = 90
5*(5 - 1)/2 <<< C(5,2) ¦ nchoosek(5,2) ¦ COMBIN(5;2)
det([[2, 1], [1, 2]]) <<< Det[{{2,1},{1,2}}] ¦ det(((2,1),(1,2)))
log(L.(Sigma)) = -3 <<< ln L(Σ) = -3
"""

MATRICES = r"""
[[2, -1], [1, 3]] <<< [2 -1; 1 3] ¦ [2, -1; 1, 3] ¦ [2,-1;1,3;] ¦ [2 -1↵1 3] ¦ 2 -1↵1 3 ¦ 2 -1; 1 3
[[2, -1], [1, 3]] <<< 2,-1;1,3 ¦ 2, -1↵1, 3 ¦ [[ 2 -1]↵ [ 1  3]] ¦ [[2. -1.] [1. 3.]] ¦ [[2,-1][1,3]]
[[2, -1], [1, 3]] <<< {{2,-1},{1,3}} ¦ ((2,-1),(1,3)) ¦ [(2, -1), (1, 3)] ¦ (2 -1; 1 3) ¦ [2,-1],[1,3]
[[2, -1], [1, 3]] <<< [2 -1]↵[1 3] ¦ [[2,-1];[1,3]] ¦ [[2, -1],↵ [1, 3],] ¦ ［［２，－１］，［１，３］］
[[2, -1], [1, 3]] <<< \begin{bmatrix} 2 & -1 \\ 1 & 3 \\ \end{bmatrix} ¦ (■(2&-1@1&3)) ¦ \pmatrix{2&-1\cr1&3}
[[2, -1], [1, 3]] <<< \left(\begin{array}{rr}2&-1\\[2pt]1&3\end{array}\right) ¦ 2	-1↵1	3↵
[[2, -1], [1, 3]] <<< \bigl[\begin{smallmatrix}2&-1\\1&3\end{smallmatrix}\bigr] ¦ (2, -1; 1, 3)
[[2, -1], [1, 3]] <<< \begin{pmatrix}↵2 & -1 \\↵1 & 3↵\end{pmatrix} ¦ \{\{2,-1\},\{1,3\}\}
[[2, -1], [1, 3]] <<< matrix(c(2,1,-1,3),2,2) ¦ matrix(c(2,-1,1,3), nrow=2, byrow=TRUE)
[[2, -1], [1, 3]] <<< matrix(c(2,-1,1,3), byrow=T, ncol = 2) ¦ rbind(c(2,-1),c(1,3)) ¦ cbind(c(2,1),c(-1,3))
[[2, -1], [1, 3]] <<< sp.Matrix([[2,-1],[1,3]]) ¦ Matrix(2,2,[2,-1,1,3]) ¦ array([[2., -1.],↵  [1., 3.]])
[[2, -1], [1, 3]] <<< np.array([[2,-1],[1,3]], dtype=float)
[[1, 3, 5], [2, 4, 6]] <<< matrix(c(1,2,3,4,5,6), 2) ¦ matrix(c(1,2,3,4,5,6), ncol=3)
[[1 - 1, 2], [3, 4]] <<< [1 - 1 2; 3 4] ¦ [1-1 2; 3 4] ¦ [[1 -1, 2], [3, 4]]
[[sqrt(3)/2, -1/2], [1/2, sqrt(3)/2]] <<< [sqrt(3)/2 -1/2; 1/2 sqrt(3)/2] ¦ [√3/2 −½; ½ √3/2]
[[2*pi, 0], [0, 1]] <<< [[2 pi, 0], [0, 1]] ¦ [2pi 0; 0 1] ¦ \begin{pmatrix}2 \pi&0\\0&1\end{pmatrix}
[[2.5, 0], [0, 1.5]] <<< \begin{pmatrix}2,5&0\\0&1{,}5\end{pmatrix}
[[4], [1]] <<< [[4],[1]] ¦ \begin{pmatrix}4\\1\end{pmatrix}
(1/2)*[[5, 3], [3, 5]] <<< 1/2 [5 3; 3 5] ¦ 1/2[[5,3],[3,5]] ¦ (1/2)[5,3;3,5] ¦ ½ (5 3; 3 5)
S = [[2, 1], [1, 2]] <<< S = 2 1; 1 2 ¦ S =↵2 1↵1 2 ¦ S <- matrix(c(2,1,1,2), 2)
4*I(2) <<< 4I_2 ¦ 4I₂ ¦ 4*np.eye(2) ¦ 4 eye(2) ¦ 4\mathbf{I}_{2} ¦ 4*diag(2) ¦ diag(4, nrow=2) ¦ 4I2
4*I(2) <<< 4 IdentityMatrix[2] ¦ 4*np.identity(2) ¦ 4I_{2\times2} ¦ 4 I(2)
2.5*I <<< 2,5 I ¦ 2.5𝐈 ¦ 2.5\,\mathbb{I}
(5/2)*I <<< 5/2 I ¦ \frac52 I
diag(3, 1/3) <<< diag(c(3,1/3)) ¦ diag([3 1/3]) ¦ Diag[3, ⅓] ¦ \mathrm{diag}\{3,\tfrac13\} ¦ diag(3; 1/3)
diag(3, 1/3) <<< DiagonalMatrix[{3, 1/3}] ¦ np.diag(np.array([3,1/3])) ¦ \text{diag}\left(3,\frac13\right)
diag(2.5, 1.5) <<< diag(2,5; 1,5)
D*A*transpose(D) <<< D %*% A %*% t(D) ¦ D @ A @ D.T ¦ D*A*D' ¦ D A Dᵀ ¦ D A D^\top ¦ D A D^{\mathsf{T}}
I(2) <<< eye(2, 2)
2^2*I <<< 2^2I
[[2, 1], [1, 2]] <<< ⎡ 2  1 ⎤↵⎣ 1  2 ⎦ ¦ matrix([2,1],[1,2]) ¦ \begin{array}{*{20}{c}}2&\phantom{-}1\\1&2\end{array}
[[1, 2], [3, 4]] <<< np.matrix("1 2; 3 4") ¦ np.matrix('1,2;3,4') ¦ Matrix("[[1,2],[3,4]]")
[[1, 2], [3, 4]] <<< ⎡1  2⎤↵⎢    ⎥↵⎣3  4⎦ ¦ tensor([[1, 2], [3, 4]]) ¦ Yes, e.g. [1 2; 3 4] ¦ take [1 2; 3 4]
[[1, 2], [3, 4]] <<< 1 & 2 \\ 3 & 4 ¦ MatrixForm[{{1, 2}, {3, 4}}]
[[2.5, 0], [0, 1.5]] <<< 2,5	0↵0	1,5
2*[[1, 2], [3, 4]] <<< 2.*[1 2; 3 4]
A^(-1) <<< inv(A) ¦ solve(A) ¦ np.linalg.inv(A) ¦ A⁻¹ ¦ A.inv()
"""

VECTORS = r"""
[4, 1] <<< 4, 1 ¦ 4,1 ¦ 4; 1 ¦ 4 1 ¦ 4↵1 ¦ (4,1) ¦ (4 1) ¦ [4 1] ¦ [4; 1] ¦ {4, 1} ¦ c(4,1) ¦ 4 and 1
[4, 1] <<< (4, 1)^T ¦ [4 1]' ¦ \begin{pmatrix}4\\1\end{pmatrix} ¦ \begin{pmatrix}4&1\end{pmatrix} ¦ ⟨4, 1⟩
[4, 1] <<< λ₁ = 4, λ₂ = 1 ¦ \lambda_1=4,\ \lambda_{2}=1 ¦ lambda1 = 4 and lambda2 = 1 ¦ \boxed{4,1} ¦ 4, 1.
[2.5, 1.5] <<< 2,5; 1,5 ¦ (2,5; 1,5) ¦ 2.5, 1.5 ¦ [2,5; 1,5]
[4, 2, 1] <<< 4, 2, and 1 ¦ 4,2,1
[2*sqrt(2), 1] <<< 2 sqrt(2), 1 ¦ 2√2; 1
(1/sqrt(2))*[1, 1] <<< (1/sqrt(2))[1,1] ¦ 1/√2 (1, 1) ¦ \frac{1}{\sqrt2}(1,1)^T
[3, 1] = [3, 1] <<< [3;1] = [3,1] ¦ <3,1> = (3; 1)
[4, 1] <<< r1 = 4; r2 = 1 ¦ r1 = 4↵r2 = 1 ¦ mu_x = 4, mu_y = 1 ¦ x̄ = 4, \bar y = 1 ¦ 4 and 1 respectively
[8/2, 2/2] = [4, 1] <<< λ1 = 8/2 = 4, λ2 = 2/2 = 1
[sqrt(72), 8] ≈ [8.49, 8] <<< a = √72 ≈ 8.49, b = 8
x_bar = [4, 1] <<< x̄ = (4, 1) ¦ \bar{x} = (4, 1) ¦ \overline{\mathbf{x}} = 4, 1
x = [4, 1] <<< x = 4, 1 ¦ x: 4, 1
"""

SCOPE = {"n", "p", "K", "S", "D", "A", "LR", "Sigma_1", "Sigma_F", "lambda", "volume", "l_F"}
FORMULAS = r"""
K*p^2 <<< Kp^2 ¦ Kp² ¦ K p^2 ¦ 𝐾𝑝²
n*p/2 <<< np/2 ¦ \frac{np}{2} ¦ n p/2
n/p <<< \frac np
p*(p + 1)/2 <<< p(p+1)/2 ¦ \frac{p(p+1)}{2} ¦ p[p+1]/2 ¦ p (p + 1) / 2
K*p*(p + 1) <<< Kp(p+1)
p*(p - 1)/2 <<< \binom{p}{2} ¦ choose(p, 2) ¦ math.comb(p,2)
(1/2)*p*(p + 1) <<< 1/2 p(p+1)
column(D, 1) <<< column(D, 1)
p^2*K <<< p^2K
lambda*D*A*transpose(D) <<< λDADᵀ ¦ \lambda DAD^T ¦ lambdaDAD'
lambda*(n + 1) <<< λ(n+1) ¦ lambda(n+1)
LR*(n + 1) <<< LR(n+1)
log(LR) <<< log LR ¦ logLR ¦ \ln\mathrm{LR} ¦ ln(lr)
volume(Sigma_1) <<< volume(Σ₁) ¦ volume(Sigma1) ¦ volume(sigma_1) ¦ \operatorname{volume}(\Sigma_1)
Sigma_F <<< \hat{\Sigma}_F ¦ Σ̂_F ¦ \widehat\Sigma_{F} ¦ \hat{\boldsymbol{\Sigma}}_{\text{F}} ¦ SigmaF
Sigma_F <<< Sigma_hat_F ¦ \hat{\Sigma_F} ¦ ΣF ¦ 𝚺_F ¦ Σ_(F)
Sigma_F^(-1) <<< \Sigma^{-1}_F ¦ \Sigma_F^{-1}
mu_1 <<< \mu_1 ¦ μ₁ ¦ mu_{1} ¦ μ1 ¦ mu1 ¦ 𝜇₁ ¦ µ_1
lambda_1 = lambda[2] <<< λ₁ = λ₂
l_F <<< \ell_F ¦ ℓ_F ¦ lF
Delta_AIC <<< ΔAIC ¦ ∆AIC ¦ \Delta\text{AIC} ¦ \Delta \mathrm{AIC} ¦ Delta AIC
S[1,2] <<< S[1, 2] ¦ S_{12} ¦ S_12 ¦ S₁₂ ¦ S_{1,2}
(S/n)[1,2] <<< (S/n)[1,2]
log(abs(S))/2 <<< log|S|/2
det(S) <<< det S ¦ detS ¦ \det S
I(p) <<< I_p ¦ Iₚ
d = det(S) <<< d = det(S)
det1 = 3 <<< det1 = 3
all(n = p, not(p < K)) <<< all(n == p, not(p < K))
is_mle(Sigma_F, S, n, full) <<< is_mle(Σ_F,S,n,full)
tan(2*theta) <<< tan 2θ
Hole_0*(n + 1) <<< Hole_0(n+1)
"""


@pytest.mark.parametrize(
    ("table", "names", "due"),
    [
        (NUMBERS, set(), "number"),
        (MATRICES, set(), "matrix"),
        (VECTORS, set(), "vector"),
        (FORMULAS, SCOPE, None),
    ],
    ids=["numbers", "matrices", "vectors", "formulas"],
)
def test_spellings(table, names, due):
    def reading(typed):
        try:
            return to_text(read(typed, names, due))
        except Unreadable as error:
            return str(error)

    misread = {typed: got for typed, plain in cases(table) if (got := reading(typed)) != plain}
    assert not misread, json.dumps(misread, indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    "typed", ["86.\u200b7", "\ufeff86.7", "\u202a86.7\u202c", "\u300086.7\xa0", "8\xad6.7"]
)
def test_invisible_characters_change_nothing(typed):
    assert read(typed) == read("86.7")


# The advice that each must get. ▸ marks the place that it must point at.
REFUSED = r"""
binomial <<< ▸choose(5, 3)
two ways <<< 2▸³√3 ¦ ▸1,250 ¦ 2*▸12{,}500 ¦ 8.67 ▸e-1 ¦ 1.5▸\mathrm{e}{-3}
not one number <<< ▸3.16.05 ¦ ▸1,23,4 ¦ ▸1.234.567
side by side <<< 2 ▸3 ¦ 2 ▸1/2 ¦ 1 ▸250 ¦ √2 ▸3 ¦ 5 % ▸3 ¦ $4$ $▸3$ ¦ \frac12▸3 ¦ 4² ▸3
denominator ends <<< 1▸/2sqrt(3) ¦ 1▸/2 pi ¦ 6▸/2(1+2) ¦ 1▸/√2π ¦ 256▸/81 (3.16)
exponent ends <<< 2^3▸x ¦ e^2▸pi ¦ e^-2▸π ¦ e^10▸ln(2)
argument ends <<< 10▸ln 5/4 ¦ ▸\log 2\sqrt3 ¦ ▸log 2 n ¦ ▸ln 2 (3 + 4)
mixed number <<< 2▸\frac{1}{2} ¦ 2▸\tfrac12 ¦ 4^▸1½
two ways <<< 3▸·16 ¦ LR = 0▸·707 ¦ -86▸·7
a base <<< ▸log(3,2) ¦ ▸log(1,10)
one argument <<< ▸log[2, 8]
entry by entry <<< [1 2; 3 4]▸.^2 ¦ S▸.*(2*S) ¦ np.▸power([[1, 2], [3, 4]], 2)
columns or rows <<< [[1; 2▸], [3; 4]] ¦ [[1; 2▸] [3; 4]]
word minus <<< ▸minus 2.5
one definite value <<< 3 ▸or 4 ¦ 3 ▸and 4 ¦ at ▸most: 3 ¦ ▸±3 ¦ ▸+-3 ¦ 5 ▸+- 1 ¦ 5 ▸\pm 1 ¦ 3 ▸\text{ or } 4 ¦ 3▸? ¦ 3 ▸& -4
one definite value <<< \boxed{4} ▸\boxed{3} ¦ 4 ▸if True else 5 ¦ ratio is ▸not 3 ¦ 3 ▸or (4)
one value here <<< 2▸, 3 ¦ 3▸; 4 ¦ 4↵▸-1 ¦ √2↵▸√3
not a finite <<< ▸nan ¦ -▸∞ ¦ ▸Inf
Dots <<< 0.666▸... ¦ 3.16▸…
never closed <<< ▸(4/3^4 ¦ 2*▸sqrt(3 ¦ ▸\begin{pmatrix}1&2 ¦ ▸|2
matches no <<< 4/3▸)^4 ¦ (4/3▸]
too early <<< 256/81 +▸ ¦ \frac{256}▸ ¦ LR =▸
nothing to read <<< ▸ ¦ ▸$ $
value is missing <<< ▸> 2 ¦ sqrt(▸) ¦ (2 +▸)
out of place <<< 2 * ▸/ 3 ¦ ▸^2
differ in length <<< ▸[[4,0],[0]] ¦ ▸[1 - 1; 1 1] ¦ ▸rbind(c(1,2), c(1,2,3))
fill a matrix <<< ▸matrix(c(1,2,3), 2) ¦ ▸matrix(c(1,2), 0) ¦ ▸matrix(c(1,2), 3)
not part of <<< ▸__import__('math') ¦ eval(▸"2+2") ¦ (4)▸.real ¦ 3▸# ¦ ▸\input{x} ¦ 0.6▸̅ ¦ 0▸.(6)
single slash <<< 5▸//2
"""


@pytest.mark.parametrize(("marked", "advice"), cases(REFUSED))
def test_refusals_point_and_advise(marked, advice):
    with pytest.raises(Unreadable, match=advice) as refusal:
        read(marked.replace("▸", ""), due="number")
    assert refusal.value.position == marked.index("▸")


def test_a_position_counts_the_characters_as_typed():
    with pytest.raises(Unreadable) as refusal:
        read("\u200bΣ̂ = 3 or 4")
    assert refusal.value.position == 8


@pytest.mark.parametrize(
    "typed", ["λ₂ = 4, λ₁ = 1", "short = 4, long = 1", "x = 4, x = 1", "a = 4 > 2, b = 1"]
)
def test_named_entries_out_of_order_are_not_taken_for_a_list(typed):
    with pytest.raises(Unreadable, match="without names"):
        read(typed, due="vector")


def test_every_sample_answer_that_has_a_value_is_read(data):
    for line in (data / "answers.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        if "unreadable" not in case["verdict"]:
            tree = read(case["answer"], due="matrix" if case["expected"][0] == "[" else "number")
            assert read(to_text(tree)) == tree


def test_one_letter_names_may_change_case_in_an_answer_but_not_in_working():
    answers = [to_text(read(text, SCOPE, "number")) for text in ("kp^2", "NP/2", "d = N/P")]
    assert answers == ["K*p^2", "n*p/2", "d = n/p"]
    assert to_text(read("d + l_R", SCOPE)) == "d + l_R"


@pytest.mark.parametrize(
    "text",
    [
        "a = -b ≈ 3.16",
        "1 < x^2 <= [1, 2]^T*y != 0",
        "all(a = b, c < d)",
        "(a = b) = c",
        "A^T = 30°",
    ],
)
def test_a_formula_read_term_by_term_is_the_formula_read_whole(text):
    assert formula(text) == read(text)
