import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.read.markup import plain_text

CLEANED = [
    (r"$R^2$-Guard and P$^{2}$-Net", "R²-Guard and P²-Net"),
    ("**D**iversity, **_Deep_** and *slow* _growth_", "Diversity, Deep and slow growth"),
    ("*D*iversity w**i**th ***both***", "Diversity with both"),
    ("**A* search** beats *plain* RRT*", "A* search beats plain RRT*"),
    (r"6.1\% $\to$ 1.5\%, 12.6% more", "6.1% → 1.5%, 12.6% more"),
    (r"on \forml-Basic and \mquake{}'s", "on forml-Basic and mquake's"),
    (r"\texttt{x_y}, {\em far}, \emph{a \textbf{b}}, {\scshape Moss}", "x_y, far, a b, Moss"),
    (r"$\underline{S}$afe $\textbf{N}$et$^*$ $a$$b$", "Safe Net* ab"),
    (r"$\tilde{\mathcal{O}}(\sqrt{T\log T})$", "Õ(√(T log T))"),
    (r"$\frac{1}{e+1}$, $n^{1/2}$, $10^{-3}$, $90^\circ$", "1/(e+1), n^(1/2), 10⁻³, 90°"),
    (r"\(\alpha\) and \[x_{\max}\] and $$\ell_2$$", "α and x_max and ℓ_2"),
    (r"$\{0,1\}^d$, $2.5\times$, $1{,}000$", "{0,1}^d, 2.5×, 1,000"),
    (r"costs $5 per run, unlike $\beta$", "costs $5 per run, unlike β"),
    (r"costs \$5 or \$10, at \$2\times\$ speed", "costs $5 or $10, at 2× speed"),
    (r"\href{https://a.org/x_y}{our site}", "our site (https://a.org/x_y)"),
    (r"\url{https://a.org/~me/a\_b}", "https://a.org/~me/a_b"),
    ("[code](https://a.org/c), [a.org](https://a.org)", "code (https://a.org/c), https://a.org"),
    ("[a.github.io](a.github.io), [code](hf.co/a/b)", "a.github.io, code (hf.co/a/b)"),
    ("E[f](x.y) and [0, 1](0.5)", "E[f](x.y) and [0, 1](0.5)"),
    (r"shown~\citep[p. 2]{lee20}\footnote{So far.}", "shown [lee20, p. 2] (So far.)"),
    (r"\textcolor{red}{Moss}Net and models~(LLMs)", "MossNet and models (LLMs)"),
    (r"H\"older, Erd\H{o}s, {\'E}cole, Moss\'s", "Hölder, Erdős, École, Moss's"),
    ("``more is less'', `a word' and `code_name`", "\"more is less\", 'a word' and code_name"),
    ("<italic>k</italic>-means, CO<sub>2</sub>, R<sup>2</sup>", "k-means, CO2, R²"),
    ("<jats:p>One.</jats:p><jats:p>Two &amp;amp; &#946;.</jats:p>", "One. Two & β."),
    ("&lt;i&gt;in vivo&lt;/i&gt; at p &lt; 0.05", "in vivo at p < 0.05"),
    ('<tex-math notation="LaTeX">$\\ell_1$</tex-math> loss', "ℓ_1 loss"),
    ("a \textbf{bold} 2$\times$ gain", "a bold 2× gain"),
    (r"\\textbf{twice} escaped 5\\%", "twice escaped 5%"),
    ("e\ufb03cient\n nul\x00 half\ud83d soft\xadly", "efficient nul half\ufffd softly"),
    (r"$ \Pi $-nets let$ a \land b $hold", "Π-nets let a ∧ b hold"),
    ("\x1b[32mgreen\x1b[0m text", "green text"),
    (r"\textbf{never closed", "never closed"),
    (
        r"\sys, or \OOO, beats \ours{} and \methodname~at $\model$",
        r"\sys, or \OOO, beats \ours and \methodname at \model",
    ),
    (r"Out\-of\-pot moss \(OPM\), e\.g\. here\!", "Out-of-pot moss (OPM), e.g. here!"),
    (r"A pre\-set $\\alpha$ in \[0, 1\]\.", "A pre-set α in [0, 1]."),
    (
        r"One web\-site. As in \[12\], \(n\) grows. Done.",
        "One web-site. As in [12], n grows. Done.",
    ),
    ("<details><summary>Show</summary><p>Moss grows.</p></details>", "Moss grows."),
    ("<details><summary>Moss grows on the...</summary>Moss grows.</details>", "Moss grows."),
    ("<jats:title>Abstract</jats:title><jats:p>Moss grows.</jats:p>", "Moss grows."),
]
UNTOUCHED = [
    "Min-K%++ gains 12.6% for $5 and $10, or 5$ and 10$.",
    "From $5-$10 to US$3M in R&D.",
    "A* and RRT* on 2*3*4 grids with 2**10 cells and x_i, y_j or snake_case_name.",
    "A <think> token </think>, <s> and </s>, a<b and c>d, <b> alone, n < 5.",
    "The set {0, 1} of ~60B tokens, 5~10 runs, and f''(x).",
    "See https://a.org/~me/_x_?a=1&copy=2 for R²-Guard.",
]
BIBTEX = [
    (r"data\-set", "dataset"),
    ("{B}it{F}it: {Large} {Models}", "BitFit: Large Models"),
    (r"Gro\ss e Fran\c cois {\"U}ber {[}1]", "Große François Über [1]"),
    (r"the \$x{\textbackslash}Phi(x)\$ unit at {\textless}6\%", "the xΦ(x) unit at <6%"),
    (r"{\textless}i{\textgreater}k{\textless}/i{\textgreater}-means", "k-means"),
]
WRAPPINGS = [
    *("{}", "**{}**", "*{}*", "_{}_", "`{}`", "``{}''", "${}$", "<i>{}</i>", "{}%", "$5 {}"),
    *(r"\textbf{{{}}}", r"{{\em {}}}", r"\own{{{}}}", r"\cite{{{}}}", r"\footnote{{{}}}", "\\{}"),
    *(r"$\text{{{}}}$", r"\href{{https://a.org}}{{{}}}", "[{}](https://a.org)", "<{}>", "{{{}"),
]
MARKS = [*"$\\{}*_`'<>&^~[]()# %;", r"\frac", r"\sqrt", r"\href", r"\cite", "<i>", "</i>", "a", "1"]


@pytest.mark.parametrize(("marked", "plain"), CLEANED)
def test_markup_becomes_plain(marked, plain):
    assert plain_text(marked) == plain


@pytest.mark.parametrize("text", UNTOUCHED)
def test_plain_text_is_left_alone(text):
    assert plain_text(text) == text


@pytest.mark.parametrize(("marked", "plain"), BIBTEX)
def test_bibtex_braces_and_escapes(marked, plain):
    assert plain_text(marked, bibtex=True) == plain


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from(MARKS) | st.characters(), max_size=40).map("".join), st.booleans())
def test_any_text_gives_one_storable_line(text, bibtex):
    plain = plain_text(text, bibtex=bibtex)
    assert plain == " ".join(plain.split())
    assert not re.search("[\x00-\x1f\ud800-\udfff]", plain)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(st.lists(st.sampled_from(WRAPPINGS) | st.sampled_from(MARKS), min_size=1, max_size=15))
def test_no_word_is_lost_or_moved(forms):
    words = [f"zq{'x' * number}y" for number in range(len(forms))]
    text = " ".join(
        form.format(word) if form in WRAPPINGS else f"{form} , {word}"
        for form, word in zip(forms, words, strict=True)
    )
    assert set(re.findall("zqx*y", plain_text(text))) == set(words)


@pytest.mark.parametrize("unit", ["$", "{", "$1 ", r"\textbf{", r"\frac", "**a ", "[", "<i ", "a"])
def test_endless_repeats_end(unit):
    assert "last" in plain_text(unit * 10_000 + " last")
