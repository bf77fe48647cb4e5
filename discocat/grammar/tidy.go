package grammar

import "slices"

// tidy appends to kept what stands for t once punctuation is gone and
// function words are leaves. As in ellipsis, a content word is promoted to the
// place of a head that has no meaning.
func (t *token) tidy(kept []*token) []*token {
	children := t.children[:0]
	if slices.ContainsFunc(t.children, func(c *token) bool { return c.kind != content && len(c.children) > 0 }) {
		children = nil // several may stand for one
	}
	for _, child := range t.children {
		children = child.tidy(children)
	}
	if t.children = nil; t.kind == content {
		t.children = children
		if len(children) > 0 {
			t.leadByAdposition()
			t.joinSubjects()
			t.liftConjuncts()
		}
		return append(kept, t)
	}
	var heir *token
	for _, child := range children {
		if child.kind == content && (heir == nil || claim(child) > claim(heir)) {
			heir = child
		}
	}
	rel := t.rel
	if t.kind == function {
		if heir != nil && t.use == Copula {
			t.setRel("cop") // "there is a dog"
		}
		children = append(children, t)
	}
	if heir == nil {
		return append(kept, children...)
	}
	heir.setRel(rel)
	heir.children = append(heir.children, slices.DeleteFunc(children, func(c *token) bool { return c == heir })...)
	return append(kept, heir)
}

// claim ranks the candidates for promotion.
func claim(t *token) int {
	return slices.Index([]string{"obl", "nmod", "ccomp", "xcomp", "amod", "flat", "compound", "obj", "nsubj", "conj"}, t.base)
}

// leadByAdposition makes the preposition the head of a fixed expression that begins with another
// kind of word, as in "such as" and "according to". It is the one that has a tensor.
func (t *token) leadByAdposition() {
	relates := func(t *token) bool { return t.upos == "ADP" || t.upos == "SCONJ" }
	if t.base != "case" && t.base != "mark" || relates(t) {
		return
	}
	if rest := t.find("fixed", content); rest != nil && relates(rest) {
		t.Word, t.upos, rest.Word, rest.upos = rest.Word, rest.upos, t.Word, t.upos
	}
}

// joinSubjects mends a parser's slip: a second subject that has a preposition or a
// conjunction is part of the first, as in "a girl with red hair is talking".
func (t *token) joinSubjects() {
	first := t.subject()
	t.children = slices.DeleteFunc(t.children, func(other *token) bool {
		switch {
		case first == nil || other.rel != first.rel || other.At <= first.At:
			return false
		case other.find("cc", function) != nil:
			other.setRel("conj")
		case other.find("case", content) != nil:
			other.setRel("nmod")
		default:
			return false
		}
		first.children = append(first.children, other)
		return true
	})
}

// liftConjuncts makes coordinated modifiers into modifiers of the same head, as
// in "black and white dogs" and "on land and at sea". μ of diagonal maps is their product.
func (t *token) liftConjuncts() {
	lift := func(conjunct *token, rel string) {
		conjunct.setRel(rel)
		if cc := conjunct.find("cc", function); cc != nil {
			conjunct.remove(cc)
			t.children = append(t.children, cc)
		}
	}
	predicative := t.upos == "ADJ" && t.isPredicate()
	for _, child := range t.children {
		if child.isPredicate() {
			continue
		}
		if predicative && child.base == "conj" && child.upos == "ADJ" {
			lift(child, "amod")
		}
		modifies := child.base == "amod" || child.base == "advmod" || child.rel == "compound"
		prepositional := child.find("case", content) != nil
		child.children = slices.DeleteFunc(child.children, func(conjunct *token) bool {
			alike := conjunct.base == "conj" && !conjunct.isPredicate() &&
				(modifies || prepositional && conjunct.find("case", content) != nil)
			if alike {
				t.children = append(t.children, conjunct)
				lift(conjunct, child.rel)
			}
			return alike
		})
	}
}
