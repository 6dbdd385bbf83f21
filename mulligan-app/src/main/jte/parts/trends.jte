@import dev.mulligan.app.html.Chart
@import dev.mulligan.app.html.Segment
@import dev.mulligan.app.html.Series
@import dev.mulligan.app.html.Words
@import java.util.List
@param List<Chart> charts
<div class="trends">
  @for(Chart chart : charts)
    !{List<Chart.Bar> bars = chart.bars();}
    <section class="panel">
      <h2>${chart.title()}</h2>
      <p class="quiet">${chart.summary()}</p>
      <p class="peak" aria-hidden="true">${Words.number(chart.highest())}</p>
      <svg class="columns" role="img" aria-label="${chart.title()} over time. ${chart.summary()}">
        @for(int i = 0; i < bars.size(); i++)
          @if(bars.get(i).total() > 0)
            <g>
              <title>${chart.describe(bars.get(i))}</title>
              @for(Segment part : chart.segments(bars.get(i)))
                <rect class="${part.tone().css()}" x="${chart.place(i).start()}" width="${chart.place(i).length()}" y="${part.top()}" height="${part.length()}" rx="1.5"></rect>
              @endfor
            </g>
          @endif
        @endfor
      </svg>
      <p class="axis" aria-hidden="true"><span>${bars.get(0).label()}</span><span>${bars.get(bars.size() / 2).label()}</span><span>${bars.get(bars.size() - 1).label()}</span></p>
      <p class="legend">
        @for(Series series : chart.series())
          <span class="key ${series.tone().css()}">${series.name()}</span>
        @endfor
      </p>
      <details class="numbers">
        <summary>As a table</summary>
        <table>
          <thead><tr><th scope="col">from</th>@for(Series series : chart.series())<th scope="col">${series.name()}</th>@endfor</tr></thead>
          <tbody>
            @for(Chart.Bar bar : bars)
              <tr><th scope="row">${bar.label()}</th>@for(long value : bar.values())<td>${Words.number(value)}</td>@endfor</tr>
            @endfor
          </tbody>
        </table>
      </details>
    </section>
  @endfor
</div>
