# violated no coin is lost (with small_vault)
machine: conserved_sum
doc: A sum of three wide vars, with far too many states to visit.
params:
  coins: u16 = 50000
  vault_size: u16 = 60000
presets:
  small_vault: {vault_size: 40}
vars:
  purse: u16 = coins
  till: u16
  vault: u16
  paid: u16
events:
  pay: {price: u16}
  refund:
states:
  open:
    transitions:
      - {on: pay, do: "paid = min(event.price, purse); purse -= paid; till += paid"}
      - {on: refund, if: till > 0, do: "till -= 1; purse += 1"}
      - {after: 8h, to: closed}
  closed:
    enter: vault = min(vault + till, vault_size); till = 0
    transitions: [{after: 16h, to: open}]
checks:
  no coin is lost: {always: purse + till + vault == coins}
