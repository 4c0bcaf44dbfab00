package jobkey

import "math"

// Scores are how good a slot is, in order of importance. The higher each, the better.
type Scores [6]float64

// SetLead gives the scores of the best slot that the present search has found.
func (pr *Prober) SetLead(lead Scores) {
	for i, score := range lead {
		p := &pr.probes.lead[i]
		p.value, p.class = score, pr.classes.serial
	}
	pr.probes.hasLead = true
}

func (pr *Prober) forgetLead() {
	if !pr.probes.hasLead {
		return
	}
	for i := range pr.probes.lead {
		pr.probes.lead[i].value = math.NaN()
	}
	pr.probes.hasLead = false
}

// AppendBehind adds terms for the searches whose lead beats some scores in the way that the present
// one does. It reports false if that does not beat them.
func (pr *Prober) AppendBehind(terms []Term, scores Scores) ([]Term, bool) {
	for i, score := range scores {
		switch p := &pr.probes.lead[i]; {
		case p.value != score:
			return append(terms, Term{p, score}), p.value > score
		case !math.IsInf(score, -1): // every lead is at least that
			terms = append(terms, atLeastNow(p))
		}
	}
	return terms, false
}
