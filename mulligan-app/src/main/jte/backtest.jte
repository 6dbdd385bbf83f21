@import dev.mulligan.app.backtest.BacktestPage
@import dev.mulligan.app.html.Card
@param BacktestPage page
@template.layout(page = page, content = @`
  @if(page.hasOutcomes())
    @template.parts.tiles(tiles = page.tiles())
    @template.parts.trends(charts = page.trends())
    @template.parts.rows(chart = page.ways(), id = "ways", of = "way")
    @if(!page.misses().isEmpty())
      <section id="missed">
        <h2>What it missed</h2>
        <p class="quiet">Failures that recovered when somebody reran them, and that the gate would have left failing.</p>
        <div class="cards">
          @for(Card miss : page.misses())
            @template.parts.card(card = miss)
          @endfor
        </div>
      </section>
    @endif
    @template.parts.notes(title = "Reading the result", notes = page.notes())
  @else
    <p class="panel">${page.whyNone()} <code>--runs N</code> looks further back.</p>
  @endif
  @template.parts.notes(title = "Counted apart, with no known outcome", notes = page.countedApart())
`)
