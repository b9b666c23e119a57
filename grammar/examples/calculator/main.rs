//! A calculator for `Calculator.g4`, which reads standard input. It has one fault to be found: it
//! divides without a look at the divisor.

use std::iter::Peekable;
use std::num::Wrapping;
use std::process::ExitCode;
use std::str::Chars;

type Number = Wrapping<i64>;

struct Calculator<'a>(Peekable<Chars<'a>>);

impl Calculator<'_> {
    /// Takes the next character if it is one of `wanted`.
    fn eat(&mut self, wanted: &str) -> Option<char> {
        while self.0.next_if(char::is_ascii_whitespace).is_some() {}
        self.0.next_if(|&next| wanted.contains(next))
    }

    fn sum(&mut self) -> Option<Number> {
        let mut sum = self.product()?;
        loop {
            match self.eat("+-") {
                Some('+') => sum += self.product()?,
                Some(_) => sum -= self.product()?,
                None => return Some(sum),
            }
        }
    }

    fn product(&mut self) -> Option<Number> {
        let mut product = self.factor()?;
        loop {
            match self.eat("*/") {
                Some('*') => product *= self.factor()?,
                Some(_) => product = Wrapping(product.0.wrapping_div(self.factor()?.0)),
                None => return Some(product),
            }
        }
    }

    fn factor(&mut self) -> Option<Number> {
        match self.eat("-(") {
            Some('-') => Some(-self.factor()?),
            Some(_) => self.sum().filter(|_| self.eat(")").is_some()),
            None => std::iter::from_fn(|| self.0.next_if(char::is_ascii_digit)?.to_digit(10))
                .map(|digit| Wrapping(i64::from(digit)))
                .reduce(|number, digit| number * Wrapping(10) + digit),
        }
    }
}

fn main() -> ExitCode {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let mut calculator = Calculator(text.chars().peekable());
    match (calculator.sum(), calculator.0.next()) {
        (Some(result), None) => {
            println!("{result}");
            ExitCode::SUCCESS
        }
        _ => {
            eprintln!("error: this is no calculation");
            ExitCode::FAILURE
        }
    }
}
